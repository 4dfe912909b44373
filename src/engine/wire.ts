// What crosses between the main thread and a worker.
import { getOrCreate } from "../base/collections.js";
import { ArchiveTree } from "../input/archives/tree.js";
import type { ContainerOptions } from "../input/expansion.js";
import { InputFile } from "../input/file.js";
import type { Skip } from "../input/skips.js";
import { DiskTree, LoneFile, type Tree } from "../input/tree.js";
import type { Identity } from "../inspect/copies/identity.js";
import { type Member, type Unit, withDescendants } from "../inspect/members.js";
import type { Claim } from "../inspect/outcomes/claims.js";
import type { OutcomeTable } from "../inspect/outcomes/table.js";

export interface WorkerSetup {
  readonly job: string;
  readonly settings: unknown;
  readonly source?: string | readonly string[];
  readonly fileSources?: ReadonlyMap<string, string>;
  /** Code cannot cross threads, so each imports the plugins itself. */
  readonly plugins?: readonly string[];
  readonly sessions?: readonly string[];
  readonly outcomes?: OutcomeTable;
  readonly alone: boolean;
  readonly isShard: boolean;
  /** Workers keep their temporary files here, where the main thread can remove them whatever happens. */
  readonly scratchFolder: string;
}

/** `pickedAs` are the names by which `sessions` asked for it, and `claim` the row of `outcomes` that it took. */
export type Outcome<Output = unknown> =
  | {
      readonly output: Output;
      readonly pickedAs?: readonly string[];
      readonly identity?: Identity;
      readonly claim?: Claim;
    }
  | { readonly skip: Skip };

/** A worker is sent units to read, and an acknowledgement of each reply that has been used. */
export type Request = { readonly unit: PackedUnit } | { readonly used: true };

/** Replies come in the order of the units. The last one of a unit is `done`. */
export interface Reply {
  readonly outcomes: readonly Outcome[];
  readonly done: boolean;
}

type PackedTree = { readonly options: ContainerOptions } & (
  | { readonly root: string }
  | { readonly path: string; readonly name: string }
  | Pick<ArchiveTree, "archive" | "files">
);

type PackedFile = readonly [tree: number, name: string, path: string, key: string, isLines: boolean];

interface PackedMember extends Omit<Member, "file" | "sideFiles" | "children" | "origin" | "otherLogs"> {
  readonly file: PackedFile;
  readonly sideFiles: readonly PackedFile[];
  readonly childCount: number;
  readonly origin?: PackedFile;
  readonly otherLogs?: readonly PackedFamily[];
}

/** A member and its descendants, breadth first. Nested, a chain of thousands would overflow the stack. */
type PackedFamily = readonly PackedMember[];

interface PackedUnit {
  /** The trees that this worker has not seen yet. They take the next numbers. */
  readonly trees: readonly PackedTree[];
  readonly members: readonly PackedFamily[];
}

function packTree(tree: Tree): PackedTree {
  const { options } = tree;
  if (tree instanceof ArchiveTree) return { options, archive: tree.archive, files: tree.files };
  return tree instanceof LoneFile
    ? { options, path: tree.path, name: tree.name }
    : { options, root: (tree as DiskTree).root };
}

function unpackTree(packed: PackedTree): Tree {
  if ("root" in packed) return new DiskTree(packed.root, packed.options);
  if ("path" in packed) return new LoneFile(packed.path, packed.name, packed.options);
  const tree = new ArchiveTree(packed.archive, packed.options);
  for (const [name, path] of packed.files) tree.add({ name, kind: "file" }, path);
  return tree;
}

/** One for each worker, since an archive's list of entries is sent to it only once. */
export class Packer {
  readonly #numbers = new Map<Tree, number>();

  pack(unit: Unit): PackedUnit {
    const trees: PackedTree[] = [];
    const packFile = ({ tree, name, path, key, isLines }: InputFile): PackedFile => {
      const number = getOrCreate(this.#numbers, tree, () => {
        trees.push(packTree(tree));
        return this.#numbers.size;
      });
      return [number, name, path, key, isLines];
    };
    const packMember = ({ children, ...member }: Member): PackedMember => ({
      ...member,
      file: packFile(member.file),
      sideFiles: member.sideFiles.map(packFile),
      childCount: children.length,
      origin: member.origin && packFile(member.origin),
      otherLogs: member.otherLogs?.map(packFamily),
    });
    const packFamily = (root: Member): PackedFamily => withDescendants(root).map(packMember);
    return { members: unit.map(packFamily), trees };
  }
}

export class Unpacker {
  readonly #trees: Tree[] = [];

  unpack({ trees, members }: PackedUnit): Unit {
    for (const tree of trees) this.#trees.push(unpackTree(tree));
    const unpackFile = ([tree, name, path, key, isLines]: PackedFile): InputFile =>
      Object.assign(new InputFile(this.#trees[tree] as Tree, name, path, key), { isLines });
    const unpackMember = ({ childCount: _, ...member }: PackedMember): Member => ({
      ...member,
      file: unpackFile(member.file),
      sideFiles: member.sideFiles.map(unpackFile),
      children: [],
      origin: member.origin && unpackFile(member.origin),
      otherLogs: member.otherLogs?.map(unpackFamily),
    });
    const unpackFamily = (packed: PackedFamily): Member => {
      const family = packed.map(unpackMember);
      let end = 1;
      for (const [place, { childCount }] of packed.entries()) {
        (family[place] as Member).children = family.slice(end, end + childCount);
        end += childCount;
      }
      return family[0] as Member;
    };
    return members.map(unpackFamily);
  }
}
