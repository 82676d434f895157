import { intercept, report, settings } from './natives.ts';

/** What a page may ask for, as a sentence names it. */
const NAMES: Record<string, string> = {
  geolocation: 'location',
  notifications: 'notifications',
  camera: 'the camera',
  microphone: 'the microphone',
  'clipboard-read': 'reading the clipboard',
};

function noteAsked(permission: string): void {
  if (!settings.permissions.includes(permission)) report('permission', NAMES[permission] ?? permission);
}

/** Many pages look at a permission as they load, and work without it. A look in answer to an input is a request. */
function noteLookedAt(permission: unknown): void {
  if (window.event instanceof UIEvent && Object.hasOwn(NAMES, String(permission))) noteAsked(String(permission));
}

function watch(owner: object | undefined, methods: string[], note: (options: Record<string, unknown>) => void): void {
  for (const method of methods)
    if (owner && method in owner)
      intercept(owner as Record<string, unknown>, method, (args, proceed) => {
        note(Object(args[0]));
        return proceed(args);
      });
}

/** Reports what the page asks for and the browser does not give, because the app is then not to blame. */
export function watchPermissions(): void {
  watch(globalThis.Geolocation?.prototype, ['getCurrentPosition', 'watchPosition'], () => noteAsked('geolocation'));
  watch(globalThis.Notification, ['requestPermission'], () => noteAsked('notifications'));
  // The headless shell has no devices, whatever has been granted.
  if (globalThis.MediaDevices)
    intercept(MediaDevices.prototype, 'getUserMedia', (args, proceed) =>
      (proceed(args) as Promise<MediaStream>).catch((error: unknown) => {
        report('permission', 'the camera or microphone');
        throw error;
      }),
    );
  watch(globalThis.MediaDevices?.prototype, ['getDisplayMedia'], () => noteAsked('sharing the screen'));
  // The virtual authenticator replaces these methods. A sign-in page offers passkeys as it loads, and works without one.
  watch(globalThis.CredentialsContainer?.prototype, ['get', 'create'], ({ mediation }) => {
    if (mediation !== 'conditional') noteAsked('a passkey');
  });
  watch(window, ['showSaveFilePicker', 'showOpenFilePicker', 'showDirectoryPicker'], () =>
    noteAsked('access to files'),
  );
  watch(globalThis.Clipboard?.prototype, ['read', 'readText'], () => noteAsked('clipboard-read'));
  watch(globalThis.Permissions?.prototype, ['query'], ({ name }) => noteLookedAt(name));

  const real = globalThis.Notification && Object.getOwnPropertyDescriptor(Notification, 'permission');
  const get = (): unknown => {
    noteLookedAt('notifications');
    // The headless shell says "denied" whatever has been granted.
    return settings.permissions.includes('notifications') ? 'granted' : real?.get?.call(Notification);
  };
  if (real) Object.defineProperty(Notification, 'permission', { ...real, get });
}
