import { Fragment, type Key, type ReactNode } from "react";

export interface Column<Row> {
  heading: string;
  cell: (row: Row) => ReactNode;
  /** For numbers and buttons. */
  end?: boolean;
  /** Left out on a phone. */
  wideOnly?: boolean;
  /** The heading is for screen readers alone. */
  unlabelled?: boolean;
}

interface TableProps<Row> {
  caption: string;
  /** The first names its row. */
  columns: readonly Column<Row>[];
  rows: readonly Row[];
  rowKey: (row: Row) => Key;
}

export function Table<Row>({ caption, columns, rows, rowKey }: TableProps<Row>) {
  const classes = (column: Column<Row>) => `${column.end ? "end" : ""} ${column.wideOnly ? "wide-only" : ""}`;
  return (
    <div className="table-frame" role="group" aria-label={caption} tabIndex={0}>
      <table className="table" aria-label={caption}>
        <thead>
          <tr>
            {columns.map((column, index) => (
              <th key={index} scope="col" className={classes(column)}>
                <span className={column.unlabelled ? "visually-hidden" : "kicker"}>{column.heading}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={rowKey(row)}>
              {columns.map((column, index) => {
                const Cell = index ? "td" : "th";
                return (
                  <Cell key={index} scope={index ? undefined : "row"} className={classes(column)}>
                    {column.cell(row)}
                  </Cell>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** Names with their values. */
export function Facts({ facts }: { facts: readonly (readonly [string, ReactNode])[] }) {
  return (
    <dl className="facts">
      {facts.map(([name, value]) => (
        <Fragment key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </Fragment>
      ))}
    </dl>
  );
}
