"use strict";

const COLOURS = ["#8a9bb0", "#1f6fc4"];
const INK = "#1d2733";

// Draws each bar's interval, and the level that the bars are to be read against.
function marks(spec) {
  return {
    id: "marks",
    afterDatasetsDraw(chart) {
      const { ctx, chartArea, scales } = chart;
      const y = (value) => scales.y.getPixelForValue(value);
      ctx.save();
      ctx.strokeStyle = ctx.fillStyle = INK;
      ctx.beginPath();
      spec.series.forEach((series, n) => {
        if (!chart.isDatasetVisible(n)) return;
        series.intervals.forEach(([low, high], place) => {
          if (low === null || high === null) return;
          const { x } = chart.getDatasetMeta(n).data[place];
          ctx.moveTo(x, y(low));
          ctx.lineTo(x, y(high));
          for (const end of [low, high]) {
            ctx.moveTo(x - 4, y(end));
            ctx.lineTo(x + 4, y(end));
          }
        });
      });
      ctx.stroke();
      if (spec.level) {
        const [value, name] = spec.level;
        ctx.beginPath();
        ctx.setLineDash([5, 4]);
        ctx.moveTo(chartArea.left, y(value));
        ctx.lineTo(chartArea.right, y(value));
        ctx.stroke();
        ctx.fillText(name, chartArea.right + 5, y(value) + 4);
      }
      ctx.restore();
    },
  };
}

for (const canvas of document.querySelectorAll("canvas[data-chart]")) {
  const spec = JSON.parse(canvas.dataset.chart);
  const format = spec.is_share ? { style: "percent", maximumFractionDigits: 1 } : {};
  const write = new Intl.NumberFormat("en", format).format;
  const tops = spec.series.flatMap((series) => series.intervals.map(([, high]) => high ?? 0));
  const colour = (n) => spec.series[n].colour ?? COLOURS.at(n - spec.series.length);
  new Chart(canvas, {
    type: spec.is_line ? "line" : "bar",
    data: {
      labels: spec.labels,
      datasets: spec.series.map((series, n) => ({
        label: series.name,
        data: series.values,
        backgroundColor: colour(n),
        borderColor: colour(n),
        pointRadius: 1,
        categoryPercentage: spec.histogram_of ? 0.95 : 0.7,
      })),
    },
    options: {
      animation: false,
      maintainAspectRatio: false,
      interaction: { mode: "index", intersect: false },
      layout: { padding: { right: spec.level ? 40 : 0 } },
      scales: {
        x: { grid: { display: false } },
        y: {
          beginAtZero: true,
          suggestedMax: Math.max(spec.is_line ? 1 : 0, spec.level?.[0] ?? 0, ...tops),
          ticks: { callback: write },
        },
      },
      plugins: {
        legend: { display: spec.series.length > 1 },
        tooltip: { callbacks: { label: (item) => `${item.dataset.label}: ${write(item.raw)}` } },
      },
    },
    plugins: [marks(spec)],
  });
}

// Figures sort by the number that they start with, largest first, and words from A to Z.
function sortBy(table, heading) {
  const rows = [...table.tBodies[0].rows];
  const text = (row) => row.cells[heading.cellIndex].textContent;
  const figure = (row) => Number.parseFloat(text(row).replace(/[,<>]/g, ""));
  const isUnknown = (row) => /^(\?|absent|$)/.test(text(row));
  const known = rows.filter((row) => !isUnknown(row));
  const hasFigures = known.every((row) => !Number.isNaN(figure(row)));
  const before = heading.getAttribute("aria-sort");
  const rises = before ? before === "descending" : !hasFigures;
  const order = hasFigures
    ? (a, b) => figure(a) - figure(b)
    : (a, b) => text(a).localeCompare(text(b), "en", { numeric: true });
  known.sort((a, b) => (rises ? order(a, b) : order(b, a)));
  for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", rises ? "ascending" : "descending");
  table.tBodies[0].append(...known, ...rows.filter(isUnknown));
}

for (const button of document.querySelectorAll("th button")) {
  button.addEventListener("click", () => sortBy(button.closest("table"), button.closest("th")));
}
