// The ways in which busy-writer.mjs can write to its store.
export const HABITS = {
  wal: { mode: "WAL" },
  "wal, large commits": { mode: "WAL", rows: 600 },
  "wal, a checkpoint after each write": { mode: "WAL", after: "PRAGMA wal_checkpoint(PASSIVE)" },
  "wal, truncated after each write": { mode: "WAL", after: "PRAGMA wal_checkpoint(TRUNCATE)" },
  "wal, closed after each write": { mode: "WAL", closes: true },
  "rollback journal": { mode: "DELETE" },
  "rollback journal, kept": { mode: "PERSIST" },
  "rollback journal, spilled and often undone": { mode: "TRUNCATE", rows: 20, cache: 10, sync: "OFF", undoes: true },
};
