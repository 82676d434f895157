import type { Reports } from './protocol.ts';

/**
 * Holds each WebSocket message until the driver has judged it, and sends them in order. The driver answers by calling
 * the function that comes with the report.
 */
export function holdSocketMessages(marker: string, timing?: () => Omit<Reports['message'], 'url' | 'text'>): void {
  const MAX_TEXT_LENGTH = 65_536;
  const [debug, stringify] = [console.debug.bind(console), JSON.stringify];
  const queues = new WeakMap<WebSocket, Promise<unknown>>();
  /** Resolves to the message if it may leave. It is copied, because the app may reuse its buffer at once. */
  const ask = (url: string, data: unknown): Promise<[unknown] | undefined> => {
    const view = data instanceof ArrayBuffer ? new Uint8Array(data) : data;
    const bytes = ArrayBuffer.isView(view) && new Uint8Array(view.buffer, view.byteOffset, view.byteLength).slice();
    const text = bytes ? new TextDecoder().decode(bytes.subarray(0, MAX_TEXT_LENGTH)) : String(data);
    const value = { url, text: text.slice(0, MAX_TEXT_LENGTH), ...timing?.() };
    const answer = new Promise((resolve) => debug(`${marker}${stringify({ kind: 'message', value })}\n`, resolve));
    return answer.then((isAdmitted) => (isAdmitted ? [bytes || data] : undefined));
  };
  const { prototype } = WebSocket;
  prototype.send = new Proxy(prototype.send, {
    apply(send, socket: WebSocket, [data]) {
      if (socket.readyState !== WebSocket.OPEN) return Reflect.apply(send, socket, [data]);
      const sent: Promise<unknown> = Promise.all([ask(socket.url, data), queues.get(socket)]).then(([message]) => {
        if (queues.get(socket) === sent) queues.delete(socket);
        if (message && socket.readyState === WebSocket.OPEN) Reflect.apply(send, socket, message);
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

  // A WebSocketStream sends through the stream that it gives once it has opened.
  type Opened = { writable: WritableStream };
  const streams: object | undefined = Reflect.get(globalThis, 'WebSocketStream')?.prototype;
  const { get: opened } = (streams && Object.getOwnPropertyDescriptor(streams, 'opened')) ?? {};
  const held = new WeakMap<object, Promise<Opened>>();
  const hold = (url: string, info: Opened): Opened => {
    const { readable, writable } = new TransformStream({
      transform: async (data, output) => (await ask(url, data))?.forEach((message) => void output.enqueue(message)),
    });
    // The app learns of a failure from its own end of the stream.
    void Promise.allSettled([readable.pipeTo(info.writable)]);
    return { ...info, writable };
  };
  if (!streams || !opened) return;
  Object.defineProperty(streams, 'opened', {
    get(this: { url: string }) {
      if (!held.has(this))
        held.set(
          this,
          opened.call(this).then((info: Opened) => hold(this.url, info)),
        );
      return held.get(this);
    },
  });
}
