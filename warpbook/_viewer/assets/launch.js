// One launch's accesses, and what a selection picks out of them.
//
// A selection is {block, warp}, {block, rank} for a thread, or {buffer, offset} for a cell.

const VERBS = ["reads", "writes", "atomically updates"];
const EVENT_FIELDS = ["rank", "phase", "kind", "buffer", "offset", "size", "place"];

class Launch {
  constructor(data) {
    Object.assign(this, data);
    this.bufferByNumber = new Map(this.buffers.map((buffer) => [buffer.number, buffer]));
    this.blockByNumber = new Map(this.blocks.map((block) => [block.number, block]));
    this.findings = run.findings.filter((finding) => finding.threads.some((x) => x.launch === this.id));
    this.events = this.blocks.flatMap((block) =>
      range(block.events.length / EVENT_FIELDS.length).map((i) => {
        const event = { block: block.number };
        EVENT_FIELDS.forEach((field, k) => (event[field] = block.events[i * EVENT_FIELDS.length + k]));
        return event;
      }),
    );
    this.events = this.events.filter((event) => this.bufferByNumber.has(event.buffer));
  }

  // Shared memory is a block's own, and so are its barriers.
  eventsSeenFrom(block, phase) {
    const isShared = (event) => this.bufferByNumber.get(event.buffer).space === "shared";
    return this.events.filter((event) =>
      event.block === block ? phase < 0 || event.phase === phase : phase < 0 && !isShared(event),
    );
  }

  pick(events, selection) {
    if ("buffer" in selection) {
      const end = selection.offset + (this.bufferByNumber.get(selection.buffer)?.cell ?? 1);
      return events.filter((x) => x.buffer === selection.buffer && x.offset < end && x.offset + x.size > selection.offset);
    }
    const isChosen = (x) => ("warp" in selection ? Math.floor(x.rank / WARP) === selection.warp : x.rank === selection.rank);
    return events.filter((event) => event.block === selection.block && isChosen(event));
  }

  isStray({ buffer, offset }) {
    return offset < 0 || offset >= this.bufferByNumber.get(buffer).bytes;
  }

  threadName({ block, rank }) {
    return `thread ${coordinates(rank, this.block)} of block ${coordinates(block, this.grid)}`;
  }

  cellName({ buffer: number, offset }) {
    const buffer = this.bufferByNumber.get(number);
    const index = Math.floor(offset / buffer.cell);
    if (this.isStray({ buffer: number, offset })) return `${buffer.name}[${index}] (out of bounds)`;
    const place = buffer.columns ? ` (row ${Math.floor(index / buffer.columns)}, column ${index % buffer.columns})` : "";
    return `${buffer.name}[${index}]${place}`;
  }

  describe(selection, picked) {
    const distinct = (name) => [...new Set(picked.map(name))];
    if ("buffer" in selection) {
      const uses = distinct((x) => `${this.threadName(x)} ${VERBS[x.kind]} it at ${lineOf(x.place)}`);
      return `${this.cellName(selection)}: ${listed(uses) || "no thread that is shown touches it"}.`;
    }
    if ("rank" in selection) {
      const uses = distinct((x) => `${VERBS[x.kind]} ${this.cellName(x)}`);
      const place = `warp ${Math.floor(selection.rank / WARP)}, lane ${selection.rank % WARP}`;
      return `${this.threadName(selection)}, in ${place}: ${listed(uses, 6) || "it touches no memory"}.`;
    }
    const uses = distinct((x) => `${x.kind} ${x.buffer}`).map((key) =>
      this.#warpUse(picked.filter((x) => `${x.kind} ${x.buffer}` === key)),
    );
    return `Warp ${selection.warp} of block ${coordinates(selection.block, this.grid)} ${listed(uses, 5) || "touches no memory"}.`;
  }

  #warpUse(events) {
    const buffer = this.bufferByNumber.get(events[0].buffer);
    const pieces = (size) => new Set(events.flatMap((x) => unitsOf(x, size))).size;
    const sectors = buffer.space === "shared" ? "" : ` in ${counted(pieces(SECTOR), "sector")}`;
    return `${VERBS[events[0].kind]} ${counted(pieces(buffer.cell), "cell")} of \`${buffer.name}\`${sectors}`;
  }

  // The line that moves the most needless sectors, if any moves twice what it needs.
  worstWaste() {
    const wastes = Object.entries(this.counts).flatMap(([place, counts]) =>
      ["load", "store"].map((kind) => ({
        place,
        kind,
        actual: counts[`global_${kind}_sectors`] ?? 0,
        ideal: counts[`ideal_${kind}_sectors`] ?? 0,
      })),
    );
    const bad = wastes.filter(({ actual, ideal }) => actual >= 2 * ideal && actual >= 32);
    return bad.sort((a, b) => b.actual - b.ideal - (a.actual - a.ideal))[0];
  }
}

// The cells or sectors that an access covers. Of a very long one, the first.
function unitsOf({ offset, size }, unit) {
  const first = Math.floor(offset / unit);
  return range(Math.min(256, Math.floor((offset + size - 1) / unit) - first + 1), first);
}
