/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Key>(items: readonly Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/** The item with the highest score. The earliest wins a tie. */
export const maxBy = <Item>(items: readonly Item[], scoreOf: (item: Item) => number): Item | undefined =>
  items.toSorted((a, b) => scoreOf(b) - scoreOf(a))[0];
