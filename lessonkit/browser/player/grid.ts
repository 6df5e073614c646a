// Finds the recorded frame for a position of the controls. See recording/tiles.py.
import { packet } from "./packets";

export interface Axis {
  readings: string[];
  start: number;
}

export interface Layout {
  axes: Axis[];
  sides: number[]; // of a tile
  tiles: string[];
}

export interface Frame {
  caption: string;
  pieces: string[]; // of the SVG: none, where the values have no answer
}

type Row = [string, ...(string | number)[]];

function framesOf(rows: Row[]): Frame[] {
  const seen: string[] = [];
  const resolve = (piece: string | number) => {
    if (typeof piece === "number") return seen[piece];
    seen.push(piece);
    return piece;
  };
  return rows.map(([caption, ...pieces]) => ({ caption, pieces: pieces.map(resolve) }));
}

export class PictureGrid {
  private loaded = new Map<number, Frame[]>();
  private heading: number[] = [];

  constructor(readonly layout: Layout) {}

  /** The frame, if its tile has come. */
  frame(position: number[]): Frame | undefined {
    const { tile, place } = this.locate(position);
    return this.loaded.get(tile)?.[place];
  }

  async load(position: number[]): Promise<void> {
    const { tile } = this.locate(position);
    const rows = await packet<Row[]>(this.layout.tiles[tile]);
    if (!this.loaded.has(tile)) this.loaded.set(tile, framesOf(rows));
  }

  /** Fetch the tiles along one control, nearest first, until a later call takes over. */
  async loadAround(position: number[], axis: number, reach: number): Promise<void> {
    const { axes, sides } = this.layout;
    const last = axes[axis].readings.length - 1;
    this.heading = position;
    for (let away = 0; away <= reach && this.heading === position; away++) {
      const indices = [away, -away].map((tiles) => position[axis] + tiles * sides[axis]);
      const there = indices.map((index) => position.with(axis, Math.max(0, Math.min(index, last))));
      await Promise.allSettled(there.map((each) => this.load(each)));
    }
  }

  private locate(position: number[]): { tile: number; place: number } {
    let [tile, place] = [0, 0];
    this.layout.axes.forEach(({ readings: { length } }, axis) => {
      const side = this.layout.sides[axis];
      const block = Math.floor(position[axis] / side);
      tile = tile * Math.ceil(length / side) + block;
      place = place * Math.min(side, length - block * side) + (position[axis] % side);
    });
    return { tile, place };
  }
}
