import type { Reports } from './protocol.ts';

/**
 * Holds each WebSocket message until the driver has judged it, and sends them in order. The driver answers by calling
 * the function that comes with the report. Workers are given this function's source, so it uses nothing outside itself.
 */
export function holdSocketMessages(marker: string, timing?: () => Omit<Reports['message'], 'url' | 'text'>): void {
  const MAX_TEXT_LENGTH = 65_536;
  const [debug, stringify] = [console.debug.bind(console), JSON.stringify];
  const queues = new WeakMap<WebSocket, Promise<unknown>>();
  // A stream's messages cannot be held. Other browsers lack it too, so an app falls back on WebSocket.
  Reflect.deleteProperty(globalThis, 'WebSocketStream');
  const { prototype } = WebSocket;
  prototype.send = new Proxy(prototype.send, {
    apply(send, socket: WebSocket, [data]) {
      if (socket.readyState !== WebSocket.OPEN) return Reflect.apply(send, socket, [data]);
      // The app may reuse its buffer as soon as this call returns.
      const view = data instanceof ArrayBuffer ? new Uint8Array(data) : data;
      const bytes = ArrayBuffer.isView(view) && new Uint8Array(view.buffer, view.byteOffset, view.byteLength).slice();
      const text = bytes ? new TextDecoder().decode(bytes.subarray(0, MAX_TEXT_LENGTH)) : String(data);
      const value = { url: socket.url, text: text.slice(0, MAX_TEXT_LENGTH), ...timing?.() };
      const answer = new Promise((resolve) => debug(`${marker}${stringify({ kind: 'message', value })}\n`, resolve));
      const sent: Promise<unknown> = Promise.all([answer, queues.get(socket)]).then(([isAdmitted]) => {
        if (queues.get(socket) === sent) queues.delete(socket);
        if (isAdmitted && socket.readyState === WebSocket.OPEN) Reflect.apply(send, socket, [bytes || data]);
      });
      return void queues.set(socket, sent);
    },
  });
  prototype.close = new Proxy(prototype.close, {
    apply(close, socket: WebSocket, args) {
      const queue = queues.get(socket);
      return queue ? void queue.then(() => Reflect.apply(close, socket, args)) : Reflect.apply(close, socket, args);
    },
  });
}
