// The JSON that the Rust code puts into the page. Long lists hold tuples, to keep the page small.

/** A cost. It is text unless it is a plain number. */
type Cost = number | string;

/**
 * How a state looks. `patch` lists the cells that differ from the search's base board: see
 * `applyPatch`. It is null if the state has no board.
 */
type Scene = [label: string, patch: string | null, row?: number, column?: number];

/** The first step is the start, and has no action. */
type Step = [action: string, costSoFar: Cost | null, scene: Scene];

/** States are numbered in the order of their `Found` events. `f` and `h` are absent without a heuristic. */
type SearchEvent = Expanded | Improved | Found;
type Expanded = [kind: 0, state: number, g: Cost, f?: Cost];
type Improved = [kind: 1, state: number, g: Cost, f?: Cost];
type Found = [kind: 2, scene: Scene, g: Cost | null, f?: Cost | null, h?: Cost];

/** The least cost to a goal. It is false if there is no way to a goal, and null if that is not known. */
type Remaining = Cost | false | null;
type Mark = "optimal" | "detour" | "trap";
/**
 * `to` may lie past the end of the list of positions, if the page had no room for that position.
 * A move has its own scene if the position looks different after it.
 */
type Move = [action: string, cost: Cost, to: number, remaining: Remaining, mark: Mark | null, ownScene?: Scene];
/** `moves` is null if they were not explored. */
type Position = [scene: Scene, remaining: Remaining, isGoal: boolean, moves: Move[] | null];

interface CellSymbol {
  text: string;
  /** "wall", "floor", or the name of a colour. */
  paint: string;
}

/** A board, or the part of a large map whose first cell is at `top` and `left`. */
interface BaseBoard {
  rows: number;
  columns: number;
  top: number;
  left: number;
  patch: string;
}

interface Search {
  title: string;
  outcome: string;
  symbols: CellSymbol[];
  base: BaseBoard | null;
  /** Whether the board is the same for all states, which differ in their places. */
  isMap: boolean;
  solution: Step[];
  /** The number of moves in the whole solution. */
  length: number;
  events: SearchEvent[];
  /** In an event, the label `\nN` stands for template N, with the row and the column for its line end. */
  templates: string[];
  /** The number of expansions in the whole search. */
  expanded: number;
  /** The numbers of the states on the solution. */
  route: number[];
  levels: [level: number, expansions: number][];
  levelName: string;
  /** The first position is the start. */
  positions: Position[];
  playNote: string;
  /** Says where the positions end, if some were left out. */
  playCut: string | null;
}

/** The searches that one algorithm made for the case. */
interface Run {
  /** `(play)` if this run is only for the view "Play". Its model then has every legal move. */
  algorithm: string;
  searches: Search[];
}

interface Page {
  puzzle: string;
  title: string;
  status: "Solved" | "Unsolvable" | "Stopped";
  answer: string;
  input: string;
  notes: string[];
  /** The puzzle's own explanation, and its own picture as SVG. */
  story: string | null;
  picture: string | null;
  runs: Run[];
}

// What the scripts make of that data.

type Place = [row: number, column: number];

/** Each cell is an index into the search's symbols. */
interface Board extends Omit<BaseBoard, "patch"> {
  cells: Uint16Array;
}
