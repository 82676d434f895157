/** A move's score is the sum of its features, each multiplied by its weight. `npm run fit-scout` writes the figures. */
export const WEIGHTS = {
  /** It does what the subtask says, to the thing that it names, or it fills or sends the form for that. */
  asked: 7.9,
  /** It goes on with what was begun: the rest of a form, a choice that must come first, or what covers the target. */
  underway: 2,
  /** Its label or its row has the name of the thing. */
  name: 3.8,
  /** Its label has the subtask's other words. */
  noun: 1.5,
  /** Its label says the subtask's action. */
  verb: 3.8,
  /** Its URL has a word of the subtask. */
  address: 4.5,
  /** Its label is a usual way to such a task: Settings, Cart, Next. */
  route: 3.7,
  /** It leads to or toward a URL that an oracle asks for. */
  oracleAddress: 3.3,
  /** Its label or its row has an oracle's words. */
  oracleWords: 5.6,
  /** It opens a menu, a tab or a panel. */
  opener: 1,
  /** The last step revealed it. */
  revealed: 1.4,
  /** It leaves the part of the app where the goal starts. */
  leaves: -2.8,
  /** It searches for the thing by name. */
  search: 5.1,
};
