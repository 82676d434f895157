import { intercept, report } from './natives.ts';
import { SERVICE_WORKER_REFUSAL } from './protocol.ts';

/** Reports attempts to use WebRTC and WebTransport, which launch flags and the proxy block, and refuses service workers. */
export function watchSideChannels(): void {
  const reportServers = (configuration: unknown): void => {
    for (const server of (configuration as RTCConfiguration | undefined)?.iceServers ?? []) {
      for (const address of [server.urls].flat()) {
        const [, scheme, host = ''] = /^(\w+):([^?]*)/.exec(String(address)) ?? [];
        const port = /:\d+$/.test(host) ? '' : scheme?.endsWith('s') ? ':5349' : ':3478';
        report('socket', { url: `https://${host}${port}`, channel: 'webrtc' });
      }
    }
  };
  const reportPeers = (description: unknown): void => {
    const { sdp, candidate } = (description ?? {}) as { sdp?: string; candidate?: string };
    for (const [, address = '', port] of String(sdp ?? candidate).matchAll(/candidate:(?:\S+ ){4}(\S+) (\d+)/g))
      report('socket', {
        url: `https://${address.includes(':') ? `[${address}]` : address}:${port}`,
        channel: 'webrtc',
      });
  };
  watchConstructor('RTCPeerConnection', reportServers);
  watchConstructor('webkitRTCPeerConnection', reportServers);
  watchConstructor('WebTransport', (url) => report('socket', { url: String(url), channel: 'webtransport' }));
  // The page requests a shared worker's script but the worker receives it, so the request never ends for the page.
  watchConstructor('SharedWorker', (script) => report('background', addressOf(script)));
  if (globalThis.RTCPeerConnection) {
    const notes = { setConfiguration: reportServers, addIceCandidate: reportPeers, setRemoteDescription: reportPeers };
    for (const [method, note] of Object.entries(notes)) {
      intercept(RTCPeerConnection.prototype, method as keyof typeof notes, (args, proceed) => {
        note(args[0]);
        return proceed(args);
      });
    }
  }
  if (globalThis.ServiceWorkerContainer) {
    intercept(ServiceWorkerContainer.prototype, 'register', ([script]) => {
      report('serviceWorker', addressOf(script));
      return Promise.reject(new DOMException(SERVICE_WORKER_REFUSAL, 'SecurityError'));
    });
  }
}

const addressOf = (script: unknown): string => URL.parse(String(script), document.baseURI)?.href ?? location.href;

function watchConstructor(name: string, note: (firstArgument: unknown) => void): void {
  const original: unknown = Reflect.get(window, name);
  if (typeof original !== 'function') return;
  const construct = (target: typeof original, args: unknown[], subclass: typeof original): object => {
    note(args[0]);
    return Reflect.construct(target, args, subclass);
  };
  Reflect.set(window, name, new Proxy(original, { construct }));
}
