import { Refusal } from './http.mjs';

const rules = {
  name: [/\S/, 'Enter your name.'],
  email: [/^[^\s@]+@[^\s@]+$/, 'Enter an email address.'],
  password: [/.{8}/, 'Choose a password of at least 8 characters.'],
  address: [/\S/, 'Enter your address.'],
  city: [/\S/, 'Enter your city.'],
  postcode: [/\S/, 'Enter your postcode.'],
  cardNumber: [/^(\d[ -]?){13,19}$/, 'Enter a card number, such as the test card.'],
  expiry: [/^(0[1-9]|1[0-2]) ?\/ ?(\d\d){1,2}$/, 'Enter the expiry as MM/YY.'],
};

/** The named fields of a request's body, or a refusal that names the first bad one. */
export function validFields(body, names) {
  const fields = {};
  for (const name of names) {
    const [pattern, message] = rules[name];
    if (typeof body[name] !== 'string' || !pattern.test(body[name])) throw new Refusal(422, message);
    fields[name] = body[name];
  }
  return fields;
}
