/** What a user can see, as a tree that is the same on every platform. Hidden elements are not in it. */
export interface Screen {
  /** On iOS, an address made up for the app. */
  url: string;
  title: string;
  /** Frames and open shadow roots are part of the one tree. */
  root: ScreenNode;
  /** A native alert, confirm or prompt. Until it is answered, `root` is the page as it was before. */
  dialog?: NativeDialog;
}

export interface NativeDialog {
  kind: 'alert' | 'confirm' | 'prompt';
  message: string;
}

export interface ScreenNode {
  /** Names one element for as long as it lives, and never another. A run of text has its element's ref. */
  ref: number;
  /** An ARIA role; or `text` for a run of text, `generic` for a plain container, `frame` for a document. */
  role: string;
  /** The accessible name, or the text of a `text` node. Absent on a node that is named by the text inside it. */
  name?: string;
  children?: ScreenNode[];
  /** Its text runs on with its neighbours', with no break between. */
  inline?: true;
  /** It has no role that says so, but it reacts to a click. */
  clickable?: true;
  /** What a field holds, or the label of the chosen option. */
  value?: string;
  /** A password or card field, or one that the manifest masks. Its value and text never leave the driver. */
  sensitive?: true;
  checked?: boolean;
  disabled?: true;
  expanded?: boolean;
  selected?: true;
  focused?: true;
  /** Other names that it answers to: its placeholder, title, or a label that the accessible name overrides. */
  aliases?: string[];
  testId?: string;
  /** Where a link leads, or the address of a `frame`. */
  url?: string;
  /** The requested CSS selectors that it matches. */
  selectors?: string[];
  field?: Field;
  /** The ref of the form that a field or button belongs to. */
  form?: number;
  /** Activating it submits its form. */
  submits?: true;
  /** On a form, or on a button that overrides its form's: where it is sent. Hidden inputs are in `hidden`. */
  action?: { method: string; url: string; hidden?: Record<string, string> };
  /** Words from its id, classes and icons, for a control that has no name. */
  hint?: string;
  /** Equal for siblings that are built from one template, such as the cards of a list. */
  shape?: number;
  /** A row of a long list. While it is unchanged, later screens hold this very object, so facts about it are worth keeping. */
  isRow?: true;
  /** It has more content above or below what it shows. */
  scrollable?: true;
  /** A modal dialog: nothing outside it can be used. */
  modal?: true;
  /** It is drawn, but the page says that it is not for use: a carousel's copy, or what lies behind a dialog. */
  inert?: true;
  /** An image that failed to load. */
  broken?: true;
}

export interface Field {
  /** An HTML input type, or `textarea`, `select` or `editor`. */
  type: string;
  /** The HTML name, else the id. */
  key?: string;
  autocomplete?: string;
  maxLength?: number;
  required?: true;
  readonly?: true;
  /** Why the field's value is not accepted. */
  invalid?: string;
  /** The browser suggests values for it from a list that the page does not draw. */
  suggests?: true;
  /** The labels of a native list. */
  options?: string[];
}
