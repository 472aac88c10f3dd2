import * as c from "./generated/calls.js";
import type * as t from "./generated/types.js";
import { Mask } from "./mask.js";
import { isMatrix, type Placement } from "./placement.js";
import { adoptOrCreate, RawHandle, Resource, wrapHandle } from "./resource.js";
import { Sprite } from "./sprite.js";

const toTile = (tile: number | t.Tile): t.Tile => (typeof tile === "number" ? { id: tile } : tile);

/** A sparse grid of tiles that share masks. The top-left corner of cell (0, 0) is at the origin. */
export class TileMap extends Resource {
  constructor(cellWidth: number, cellHeight: number = cellWidth) {
    super(adoptOrCreate(cellWidth, () => c.tileMapCreate({ x: cellWidth, y: cellHeight })));
  }

  /** Copies the cells, and shares the tiles' masks. */
  clone(): TileMap {
    return wrapHandle(TileMap, c.tileMapCopy(this));
  }

  info(): t.TileMapInfo {
    return c.tileMapGetInfo(this);
  }

  /** Adds a tile definition and returns its id. Ids start at 1, and 0 is no tile. */
  addTile(mask: Mask, options?: t.TileOptions): number {
    return c.tileMapAddTile(this, mask, options);
  }

  setTile(x: number, y: number, tile: number | t.Tile): void {
    c.tileMapSetTile(this, x, y, toTile(tile));
  }

  /** Sets a rectangle of cells, in row-major order. */
  setTiles(cells: t.PixelRect, tiles: ArrayLike<number | t.Tile>): void {
    c.tileMapSetTiles(this, cells, Array.from(tiles, toTile));
  }

  tileAt(x: number, y: number): Required<t.Tile> {
    return c.tileMapTileAt(this, x, y);
  }

  /** A cell's tile as a sprite in map space. */
  spriteAt(x: number, y: number): Sprite {
    return Sprite.fromHandle(c.tileMapSpriteAt(this, x, y));
  }

  cellAt(point: t.Vec2): t.Pixel {
    return c.tileMapCellAt(this, point);
  }

  /** The filled cells whose tiles extend into `area`, in row-major order. */
  cellsIn(area: t.Rect): t.Pixel[] {
    return c.tileMapCellsIn(this, area);
  }

  /** A copy of a tile definition's mask. */
  tileMask(id: number): Mask {
    return wrapHandle(Mask, c.tileMapTileMask(this, id));
  }

  tileOptions(id: number): Required<t.TileOptions> {
    return c.tileMapTileOptions(this, id);
  }
}

/** A tile map instance with a pose. */
export class PosedTileMap extends Resource {
  constructor(map: TileMap, placement: Placement = {}) {
    super(new RawHandle(c.posedMapCreate(map, undefined)));
    this.setPose(placement);
  }

  setPose(placement: Placement): void {
    if (isMatrix(placement)) c.posedMapSetTransform(this, placement);
    else c.posedMapSetPose(this, placement);
  }

  info(): t.PosedMapInfo {
    return c.posedMapGetInfo(this);
  }

  /** The cell that contains `point`, which is in world space. */
  cellAt(point: t.Vec2): t.Pixel {
    return c.posedMapCellAt(this, point);
  }
}
