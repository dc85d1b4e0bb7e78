// Loaded before Wheelhouse, this kills it at one exact step: the statement or the bytes that match DIE_AT, once
// DIE_AFTER of them have passed. What goes to a socket is cut off at the match.
import { writeSync } from "node:fs";
import { Socket } from "node:net";
import { StatementSync } from "node:sqlite";

const step = new RegExp(process.env.DIE_AT);
let left = Number(process.env.DIE_AFTER);

const isDue = (text) => step.test(text) && left-- === 0;
const die = () => process.kill(process.pid, "SIGKILL");

for (const method of ["run", "all"]) {
  const original = StatementSync.prototype[method];
  StatementSync.prototype[method] = function (...values) {
    if (isDue(this.sourceSQL)) die();
    return original.apply(this, values);
  };
}

const { write } = Socket.prototype;
Socket.prototype.write = function (chunk, ...rest) {
  const text = Buffer.from(chunk).toString("latin1");
  const isOutgoing = this.remotePort !== undefined && !this.server;
  if (!isOutgoing || !isDue(text)) return write.call(this, chunk, ...rest);
  while (this.writableCorked) this.uncork();
  writeSync(this._handle.fd, Buffer.from(text.slice(0, text.search(step)), "latin1"));
  die();
};
