/** A wrong command line or an invalid file. Nothing has been launched, and the exit code is 2. */
export class InputError extends Error {
  override readonly name = 'InputError';
}
