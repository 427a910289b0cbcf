// The source with its counts, and an exercise's values.

const sectorsOf = (kind) => (counts) => {
  const [actual, ideal] = [counts[`global_${kind}_sectors`], counts[`ideal_${kind}_sectors`]];
  return actual ? [`${figure(actual)} / ${figure(ideal)}`, actual >= 2 * ideal] : null;
};
const COUNT_COLUMNS = {
  "load sectors / ideal": sectorsOf("load"),
  "store sectors / ideal": sectorsOf("store"),
  "atomic sectors / ideal": sectorsOf("atomic"),
  "bank conflicts": (x) => (x.shared_requests ? [figure(x.shared_bank_conflicts ?? 0), x.shared_bank_conflicts > 0] : null),
  "matrix instructions": (x) => (x.matrix_calls ? [figure(x.matrix_instructions), false] : null),
  "idle lanes": (x) => {
    const idle = Math.round(100 - (100 * x.active_lanes) / x.warp_steps / WARP);
    return idle > 0 ? [`${idle}%`, false] : null;
  },
};

class SourceView {
  // `counts` has an entry for each place that the launch went through.
  constructor(counts) {
    const placeAt = new Map(run.places.map(([file, line], place) => [`${line} ${file}`, place]));
    const faulty = new Set(run.findings.flatMap((x) => [x.place, ...x.threads.map((thread) => thread.place)]));
    const files = new Set([...faulty, ...Object.keys(counts)].map((place) => run.places[place][0]));
    const columns = Object.entries(COUNT_COLUMNS).filter(([, cellOf]) => Object.values(counts).some(cellOf));
    this.rows = new Map();

    const rowOf = (file, line, text) => {
      const place = placeAt.get(`${line} ${file}`);
      const cells = columns.map(([, cellOf]) => {
        const [value, isBad] = cellOf(counts[place] ?? {}) ?? [""];
        return make("td", isBad ? "wrong" : "", isBad ? `▲ ${value}` : value);
      });
      const number = faulty.has(place) ? make("td", "wrong", `! ${line}`) : make("th", "", line);
      const row = make("tr", "", ...cells, number, make("td", "", text));
      if (place !== undefined) this.rows.set(place, row);
      return row;
    };
    const tables = Object.entries(run.sources).filter(([file]) => files.has(file)).flatMap(([file, lines]) => {
      const head = make("tr", "", ...columns.map(([name]) => make("th", "", name)));
      const rows = Object.entries(lines).flatMap(([line, text], i) => [
        ...(i > 0 && !(line - 1 in lines) ? [make("tr", "", make("th", "", "⋮"))] : []),
        rowOf(file, line, text),
      ]);
      return [make("h2", "", file), make("table", "", head, ...rows)];
    });
    byId("source").replaceChildren(...tables);
  }

  mark(events) {
    const places = new Set(events.map((event) => event.place));
    for (const [place, row] of this.rows) row.classList.toggle("marked", places.has(place));
  }
}

function showComparison(output) {
  const table = (caption, values, marksWrong) => {
    const head = make("tr", "", make("th"), ...output.columns.map((column) => make("th", "", `${column}`)));
    const rows = values.map((line, r) => {
      const cells = line.map((value, c) => {
        const isWrong = marksWrong && output.wrong[r][c];
        return make("td", isWrong ? "wrong" : "", isWrong ? `✕ ${value}` : value);
      });
      return make("tr", "", make("th", "", `${output.rows[r]}`), ...cells);
    });
    return make("table", "", make("caption", "", caption), head, ...rows);
  };
  const shown = output.actual.flat().length;
  const note = `${figure(output.wrongCount)} of ${figure(output.size)} wrong${shown < output.size ? `; ${shown} shown` : ""}`;
  const tables = [...(output.expected ? [table("Expected", output.expected, false)] : []), table("Yours", output.actual, true)];
  byId("comparison").append(make("h2", "", make("code", "", output.name), " ", make("span", "note", note)), make("div", "pair", ...tables));
}
