/** What a user can see, as a tree that is the same on every platform. Hidden elements are not in it. */
export interface Screen {
  /** On iOS, an address made up for the app. */
  url: string;
  title: string;
  /** Frames and shadow roots are part of the one tree. */
  root: ScreenNode;
  /** A native alert, confirm or prompt. While it is open, `root` is the last snapshot from before it. */
  dialog?: NativeDialog;
}

export interface NativeDialog {
  /** `leave` is the browser's own "Leave this page?". */
  kind: 'alert' | 'confirm' | 'prompt' | 'leave';
  message: string;
}

export interface ScreenNode {
  /** A stable id of the element, never reused. A text node has its element's ref. */
  ref: number;
  /** An ARIA role, or `text` for a text node, `generic` for a plain container, `frame` for a document. */
  role: string;
  /** The accessible name, or the text of a `text` node. Absent on a node that is named by the text inside it. */
  name?: string;
  children?: ScreenNode[];
  /** The node's text joins its neighbours' with no space between. */
  inline?: true;
  /** The layout sets this text apart from the one before: by about a `space`, or by more. */
  gap?: 'space' | 'wide';
  /** The text is struck out or has no paint. It can name a target and is masked, but the page does not say it. */
  void?: true;
  /** The level of a heading, or TERM_RANK. It labels what follows, up to the next node of its rank or above. */
  rank?: number;
  /** Where an item is drawn, in a flex or grid container that is laid out as a table. */
  place?: { line: number; column: number };
  /** How many columns a cell takes, if more than one. */
  span?: number;
  /** The column that a cell or a header of a grid declares, since a grid may leave out those that are out of view. */
  column?: number;
  range?: ValueRange;
  /** The refs of the texts in which a combobox shows its choice, beside its empty input. */
  choiceRefs?: number[];
  /** The node reacts to a click although it has no interactive role. */
  clickable?: true;
  /** A field's value, or the label of the selected option. */
  value?: string;
  /** A password or card field, or one that the manifest masks. Its value and text never leave the driver. */
  sensitive?: true;
  checked?: boolean;
  disabled?: true;
  expanded?: boolean;
  selected?: true;
  /** A list in which several options can be selected. */
  isMultiple?: true;
  focused?: true;
  /** Other names that match the node: its placeholder, title, or a label that the accessible name overrides. */
  aliases?: string[];
  testId?: string;
  /** Where a link leads, or the address of a `frame`. */
  url?: string;
  /** The requested CSS selectors that the node matches. */
  selectors?: string[];
  field?: Field;
  /** The ref of the form that a field or button belongs to. */
  form?: number;
  /** The node is a submit button. */
  submits?: true;
  /** Where a form is submitted. Set on the form, and on a button that overrides it. `hidden` is its hidden inputs. */
  action?: { method: string; url: string; hidden?: Record<string, string> };
  /** Words from the id, classes and icons of a control that has no name. */
  hint?: string;
  /** The name of the icon of a control that has no name, such as "trash". */
  icon?: string;
  /** The node is a handle to drag by, or takes what is dropped on it. */
  drag?: 'handle' | 'dropzone';
  /** Equal for siblings that are built from one template, such as the cards of a list. */
  shape?: number;
  /** A row of a long list. Later screens reuse the object while it is unchanged, so results can be cached on it. */
  isRow?: true;
  /** The node has more content above or below what it shows. */
  scrollable?: true;
  /** A modal dialog: nothing outside it can be used. */
  modal?: true;
  /** The node is drawn but marked as not for use, such as a carousel's cloned slide or content behind a dialog. */
  inert?: true;
  /** An image that failed to load. */
  broken?: true;
}

/** The rank of a term in a description list, which is below that of every heading. */
export const TERM_RANK = 7;

/** The limits of a spin button or a slider. The other keys are only for a slider. */
export interface ValueRange {
  min?: number;
  max?: number;
  now?: number;
  /** What the slider says of its position, such as "Medium". */
  text?: string;
  /** The thumbs of one slider have the same track. */
  track?: number;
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
  /** The field has a datalist, whose suggestions the browser draws outside the page. */
  suggests?: true;
  /** A code editor, which draws its text beside this node. The node has no value. */
  isDrawn?: true;
  /** The option labels of a native select. */
  options?: string[];
}

/** Matches the name or key of a field whose value must be masked, whatever its type. */
export const SENSITIVE_FIELD = /passw|pwd|secret|card.?(num|no\b)|cc.?num|cv[cv]|\bcsc\b|security code/i;

/** Text that appeared on a page and has gone again. */
export interface BriefText {
  id: number;
  text: string;
  /** It was a row of a list or a table, so its going may mean that the app took a change back. */
  isRow?: boolean;
  /** The text that came in its place. */
  replacedBy?: string | undefined;
}
