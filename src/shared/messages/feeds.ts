export const feeds = {
  badAddress:
    'That is not a web address. It should begin with http:// or https://, and a password in it must be URL-encoded.',
  unknownFeed: 'There is no feed “{{feed}}”.',
  notAFeed: '{{place}} is not an RSS, Atom or JSON feed.',
  noFeedFound: '{{place}} is not a feed, and links to none.',
  notOpml: '{{file}} is not an OPML file.',
  hostUnreachable: 'The server cannot be found. Check the address and the connection.',
  connectionFailed: 'The connection failed: {{cause}}',
  timedOut: 'The server did not answer within {{seconds}} seconds.',
  tooManyRedirects: 'The server redirects in a circle.',
  loginRefused: 'The server wants a user name and password, or refused the ones given.',
  passwordMissing: 'This feed’s password is not saved on this computer. Enter its user name and password again.',
  keychainLocked:
    'This feed’s password is in the system’s keychain, which is locked or does not answer. Unlock it, and refresh the feed.',
  keychainAbsent:
    'This feed’s password is in the system’s keychain, which cannot be reached from here. Run Tagwire from your desktop, or enter the password again here.',
  passwordFileUnusable: 'Feed passwords cannot be read or saved in {{file}}: {{cause}}',
  passwordFileDamaged:
    'The list of feed passwords in {{file}} is damaged. Delete that file, and enter the passwords again.',
  serverBusy: 'The server is busy or down (HTTP {{status}}).',
  httpError: 'The server answered with HTTP {{status}}.',
  responseTooLarge: 'The server sent more than {{limit}} MB.',
  wrongContentType: 'The server sent {{type}}, which is not what the link should lead to.',
  addressRefused: 'A link led to {{host}}, which is not on the public web, and was not followed.',
  notRtf: '{{file}} is not an RTF document. Open it in Word, and save it again.',
  notAMailbox: '{{file}} is not a mailbox in the mbox format.',
  badProxy: 'The proxy’s address cannot be read. It should look like http://proxy.example.com:8080.',
  proxyLoginRefused: 'The proxy {{proxy}} wants a user name and password, or refused the ones given.',
  proxyRefused: 'The proxy {{proxy}} would not connect to {{host}}. Your firm may block that site.',
  proxyUnreachable: 'The proxy {{proxy}} does not answer.',
  certificateUntrusted:
    'The certificate of {{host}} is signed by nobody that this computer trusts. If your firm inspects traffic, ask for its certificate to be installed.',
  secContactNeeded: 'The SEC answers only those who give it an e-mail address to contact.',
  noFullText:
    'Full articles are not available from Google News, whose links open only in a browser. Subscribe to the publisher’s own feed for them.',
  badTicker: '“{{ticker}}” is not a US ticker or a CIK number.',
  unknownTicker: 'EDGAR knows no company by “{{ticker}}”. Check the ticker, or give the company’s CIK number.',
  sqliteMissing: 'SQLite has not been built for this version of Node. Run: npx tagwire setup',
} as const;
