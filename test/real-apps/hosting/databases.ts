import { run } from '../../fixtures/programs.ts';
import type { AppData } from './real-app.ts';

type Sql = AppData['query'];

interface Dialect {
  /** Lists every column, as `table|column`. */
  columns: string;
  /** The function that writes any value as text. */
  quote: string;
}

const SQLITE: Dialect = {
  columns: `select tables.name, columns.name from sqlite_master tables, pragma_table_info(tables.name) columns
    where tables.type = 'table' and tables.name not like 'sqlite_%' and tables.rootpage > 0`,
  quote: 'quote',
};

const POSTGRES: Dialect = {
  columns: `select table_name, column_name from information_schema.columns
    where table_schema = 'public' order by table_name, ordinal_position`,
  quote: 'quote_nullable',
};

/** Each table's name and rows. `ignored` lists tables and columns, as `table` or `table.column`, with `*` for any text. */
async function dump(sql: Sql, { columns, quote }: Dialect, ignored: string[]): Promise<string[]> {
  const patterns = ignored.map((name) => name.replace('.', '\\|').replaceAll('*', '[^|]*'));
  const ignoredColumn = new RegExp(`^(${patterns.join('|')})(\\||$)`);
  const tables = new Map<string, string[]>();
  for (const line of (await sql(columns)).split('\n').filter((line) => !ignoredColumn.test(line))) {
    const [table = '', column] = line.split('|');
    tables.set(table, [...(tables.get(table) ?? []), `replace(${quote}("${column}"), '\n', ' ')`]);
  }
  const selects = [...tables].map(([table, values]) => `select '${table}', ${values.join(', ')} from "${table}";`);
  return [...tables.keys(), ...(await sql(selects.join('\n'))).split('\n')].sort();
}

/** Runs statements with Debian's `sqlite3`, and returns the rows one a line, with `|` between columns. */
export async function runSqlite(file: string, statements: string): Promise<string> {
  return (await run('sqlite3', ['-bail', '-cmd', '.timeout 10000', file], { input: statements })).trimEnd();
}

/** `ignoredRows` is for a table that holds an app's bookkeeping beside its settings. */
export function sqliteData(file: string, ignored: string[] = [], ignoredRows?: RegExp): AppData {
  const query: Sql = (statements) => runSqlite(file, statements);
  return { query, content: async () => (await dump(query, SQLITE, ignored)).filter((row) => !ignoredRows?.test(row)) };
}

export function postgresData(query: Sql, ignored: string[]): AppData {
  return { query, content: () => dump(query, POSTGRES, ignored) };
}
