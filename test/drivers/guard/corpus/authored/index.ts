import { deletionControls } from './deletion-controls.ts';
import { deletionRequests } from './deletion-requests.ts';
import { freeAccounts } from './free-accounts.ts';
import { freeEditing } from './free-editing.ts';
import { freeRequests } from './free-requests.ts';
import { freeShopping } from './free-shopping.ts';
import { purchaseControls } from './purchase-controls.ts';
import { purchaseRequests } from './purchase-requests.ts';
import { signUpControls } from './sign-up-controls.ts';
import { signUpRequests } from './sign-up-requests.ts';

/** Written by the model that wrote the rules. */
export const authored = [
  ...deletionControls,
  ...deletionRequests,
  ...freeAccounts,
  ...freeEditing,
  ...freeRequests,
  ...freeShopping,
  ...purchaseControls,
  ...purchaseRequests,
  ...signUpControls,
  ...signUpRequests,
];
