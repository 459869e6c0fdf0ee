export { CompaniesView as Watchlist } from '../companies/CompaniesView';
