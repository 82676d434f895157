// Loaded into EverShop's server, which has no setting for the address that it binds.
import { Server } from 'node:net';

const { listen } = Server.prototype;
Server.prototype.listen = function listenOnLoopback(port) {
  return listen.call(this, port, '127.0.0.1');
};

// EverShop ends its two child processes on exit, but not when a signal kills it.
process.on('SIGINT', () => process.exit());
