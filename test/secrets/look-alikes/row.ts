export type Row = [name: string, text: string];
