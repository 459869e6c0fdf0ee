// Loaded into a process and its threads, it lets no name be looked up, as behind a proxy. So a test may name real sites.
const dns = require('node:dns/promises');
const { syncBuiltinESMExports } = require('node:module');
const { isIP } = require('node:net');

dns.lookup = async (name) => {
  if (!isIP(name)) throw Object.assign(new Error(name), { code: 'ENOTFOUND' });
  return [{ address: name, family: isIP(name) }];
};
syncBuiltinESMExports();
