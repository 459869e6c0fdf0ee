// Loaded into every Node process and thread, it notes each socket that one opens.
const { appendFileSync } = require('node:fs');
const { Socket } = require('node:net');

// oxlint-disable-next-line typescript/unbound-method -- It is applied to its socket below.
const { connect } = Socket.prototype;
Socket.prototype.connect = function (...args) {
  const [{ host, port }] = args.flat();
  appendFileSync(process.env.CONNECTIONS_FILE, `${host}:${port}\n`);
  return connect.apply(this, args);
};
