// The wire types are served, for those who write a client of their own.
export type * from "../public/types/wire.js";
