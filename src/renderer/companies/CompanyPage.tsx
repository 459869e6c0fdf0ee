import { ArrowLeft, Inbox, Pencil, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Company } from '../../shared/companies';
import { headlineOf } from '../../shared/headline';
import { quote, termFor } from '../../shared/query/compose';
import { useNavigation } from '../app/navigation';
import { useTagColors } from '../article/Chips';
import { StoryDialog } from '../article/StoryDialog';
import { Button } from '../common/Button';
import { change } from '../common/changes';
import { count, languageOf, shortTime } from '../common/format';
import { api, useCall } from '../common/service';
import { EVERYTHING } from '../inbox/filter';
import { Timeline } from '../trends/Timeline';
import { CompanyDialog } from './CompanyDialog';
import { AddButton } from './Discovered';
import { OfferedName } from './OfferedName';

const MOST_LISTED = 10;
const MOST_NOTES = 20;

function Facet({ title, none, children }: { title: string; none?: string; children: ReactNode[] }) {
  return (
    <section className="card company-facet">
      <h2>{title}</h2>
      {children.length > 0 ? <ul>{children}</ul> : <p className="hint">{none}</p>}
    </section>
  );
}

function Notes({ company, term }: { company: number; term: string }) {
  const { t } = useTranslation();
  const [reading, setReading] = useState<number>();
  const keys = useCall('search', { query: `${term} is:noted`, limit: MOST_NOTES }).data;
  const articles = useCall('articles', keys ? { keys } : null).data ?? [];
  const views = useCall('companyViews', { company, limit: MOST_NOTES }).data ?? [];
  const notes = [
    ...views.map(({ id, view, headline, sentAt, article }) => ({
      id: `view ${id}`,
      text: view,
      about: `${sentAt ? t('watchlist.viewSent', { time: shortTime(sentAt) }) : t('watchlist.viewInDraft')} · ${headline}`,
      article,
    })),
    ...articles.map((article) => ({
      id: `note ${article.key}`,
      text: article.note,
      about: `${shortTime(article.published ?? article.arrived)} ${headlineOf(article)}`,
      article: article.key,
    })),
  ];
  return (
    <>
      <Facet title={t('watchlist.notes')} none={t('watchlist.noNotes')}>
        {notes.map(({ id, text, about, article }) => (
          <li key={id} className="company-note">
            <p lang={languageOf(text)}>{text}</p>
            <button className="link hint clipped" disabled={article === null} onClick={() => setReading(article!)}>
              {about}
            </button>
          </li>
        ))}
      </Facet>
      {reading !== undefined && <StoryDialog article={reading} onClose={() => setReading(undefined)} />}
    </>
  );
}

function NamedWith({ company, companies, term }: { company: Company; companies: Company[]; term: string }) {
  const { t } = useTranslation();
  const { go, show } = useNavigation();
  const watched = useCall('tallies', { query: term }, { fresh: true }).data?.companies ?? [];
  const others = useCall('discoverCompanies', { query: term }).data ?? [];
  const named = [
    ...watched
      .filter(([name]) => name !== company.name)
      .map(([name, stories]) => ({ name, stories, other: undefined })),
    ...others.map((other) => ({ ...other, other })),
  ];
  return (
    <Facet title={t('watchlist.namedWith')} none={t('watchlist.noneNamed')}>
      {named
        .toSorted((a, b) => b.stories - a.stories)
        .slice(0, MOST_LISTED)
        .map(({ name, stories, other }) => {
          const showBoth = () =>
            show({ ...EVERYTHING, company: term, text: other ? quote(name) : termFor('company', name) });
          const open = () => go({ company: companies.find((own) => own.name === name)?.id });
          return (
            <li key={name}>
              <button
                className={other ? 'link clipped' : 'link clipped on-watchlist'}
                onClick={other ? showBoth : open}
              >
                {name}
              </button>
              {other && <AddButton company={other} />}
              <button
                className="link hint"
                aria-label={t('watchlist.together', { name, count: stories })}
                onClick={showBoth}
              >
                {count(stories)}
              </button>
            </li>
          );
        })}
    </Facet>
  );
}

function Dismissals({ company: { id: company, dismissedPhrases } }: { company: Company }) {
  const { t } = useTranslation();
  const stories = useCall('dismissedStories', { company }).data ?? 0;
  const row = (name: string, restore: () => Promise<void>) => (
    <li key={name}>
      <span className="clipped">{name}</span>
      <Button variant="quiet" icon={X} aria-label={t('watchlist.restore', { name })} onPress={() => change(restore)} />
    </li>
  );
  const rows = [
    ...dismissedPhrases.map((phrase) => row(`“${phrase}”`, () => api.dismissPhrase({ company, phrase, on: false }))),
    ...(stories > 0 ? [row(t('inbox.count', { count: stories }), () => api.restoreMentions({ company }))] : []),
  ];
  return rows.length > 0 && <Facet title={t('watchlist.dismissed')}>{rows}</Facet>;
}

export function CompanyPage({ company, companies }: { company: Company; companies: Company[] }) {
  const { t } = useTranslation();
  const { go, show } = useNavigation();
  const [isEditing, setEditing] = useState(false);
  const term = termFor('company', company.name);
  const tallies = useCall('tallies', { query: term }, { fresh: true }).data;
  const stories = new Map(tallies?.companies).get(company.name) ?? 0;
  const offers = useCall('offeredNames', {}).data;
  const colors = useTagColors();
  return (
    <div className="page">
      <header className="page-head company-head">
        <Button
          variant="quiet"
          icon={ArrowLeft}
          aria-label={t('watchlist.back')}
          onPress={() => go({ company: undefined })}
        />
        <div>
          <h1>{company.name}</h1>
          <p className="hint">{[...company.tickers, ...company.aliases].join(' · ')}</p>
          <OfferedName company={company} offers={offers} />
        </div>
        <Button icon={Pencil} onPress={() => setEditing(true)}>
          {t('watchlist.edit')}
        </Button>
        <Button
          variant="primary"
          icon={Inbox}
          isDisabled={stories === 0}
          onPress={() => show({ ...EVERYTHING, company: term })}
        >
          {t('inbox.count', { count: stories })}
        </Button>
      </header>
      <div className="company-page">
        <div className="card">
          <Timeline query={term} />
        </div>
        <div>
          <Notes company={company.id} term={term} />
          <Facet title={t('views.tags')} none={t('watchlist.noTags')}>
            {(tallies?.tags ?? []).slice(0, MOST_LISTED).map(([name, tagged]) => (
              <li key={name}>
                <i className="dot" data-color={colors.get(name) ?? undefined} />
                <button className="link clipped" onClick={() => show({ ...EVERYTHING, company: term, tags: [name] })}>
                  {name}
                </button>
                <span className="hint">{count(tagged)}</span>
              </li>
            ))}
          </Facet>
          <NamedWith company={company} companies={companies} term={term} />
          <Dismissals company={company} />
        </div>
      </div>
      {isEditing && <CompanyDialog company={company} onClose={() => setEditing(false)} />}
    </div>
  );
}
