import { existsSync, readFileSync } from 'node:fs';
import tls, { type SecureContext } from 'node:tls';

/** Where Linux distributions keep the authorities that the computer trusts. */
const BUNDLES = ['/etc/ssl/certs/ca-certificates.crt', '/etc/pki/tls/certs/ca-bundle.crt', '/etc/ssl/ca-bundle.pem'];

/** Node has this from 22.15. */
const { getCACertificates } = tls as { getCACertificates?: (store: 'default' | 'system') => string[] };

function authorities(): string[] {
  if (getCACertificates) return [...getCACertificates('default'), ...getCACertificates('system')];
  const files = [process.env.NODE_EXTRA_CA_CERTS, process.env.SSL_CERT_FILE ?? BUNDLES.find(existsSync)];
  return [
    ...tls.rootCertificates,
    ...files.flatMap((file) => (file && existsSync(file) ? readFileSync(file, 'latin1') : [])),
  ];
}

let context: SecureContext | undefined;

/** Trusts the system's authorities as well as Node's own, since a firm that inspects traffic installs its own there. */
export const secureContext = () => (context ??= tls.createSecureContext({ ca: authorities() }));
