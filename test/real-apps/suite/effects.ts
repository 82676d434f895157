export const withValues = (text, goal) => text.replace(/\{\{(\w+)\}\}/g, (name, key) => goal?.data[key]?.value ?? name);

/** Whether the app's data shows what the goal should leave there. `answer` makes a failure explain itself. */
export async function readEffect(running, [query, expected], goal) {
  const answer = await running.query(query);
  return { answer, shown: expected instanceof RegExp ? expected.test(answer) : answer === withValues(expected, goal) };
}
