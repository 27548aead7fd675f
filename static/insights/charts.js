// The front page's bars by day. A click on one opens that day's conversations.
(() => {
  const charts = JSON.parse(document.getElementById("in-charts").textContent);
  const isLinked = Boolean(document.currentScript.dataset.linked);
  const colour = (figure) => getComputedStyle(document.documentElement).getPropertyValue(`--in-${figure.split(":").pop()}`);
  const dayFormat = new Intl.DateTimeFormat(document.documentElement.lang, { month: "short", day: "numeric", timeZone: "UTC" });
  const ink = "#808896"; // reads on the light theme and on the dark

  function open(series, bar) {
    const url = new URL(series[bar.datasetIndex].link, location.href);
    url.searchParams.set("since", charts.days[bar.index]);
    url.searchParams.set("until", charts.days[bar.index]);
    location.assign(url);
  }

  for (const canvas of document.querySelectorAll("canvas[data-series]")) {
    const series = charts[canvas.dataset.series];
    new Chart(canvas, {
      type: "bar",
      data: {
        labels: charts.days.map((day) => dayFormat.format(new Date(day))),
        datasets: series.map(({ label, data, figure }) => ({ label, data, backgroundColor: colour(figure), maxBarThickness: 64 })),
      },
      options: {
        animation: false,
        maintainAspectRatio: false,
        onClick: (event, [bar]) => isLinked && bar && open(series, bar),
        onHover: (event, [bar]) => (canvas.style.cursor = isLinked && bar ? "pointer" : ""),
        plugins: {
          legend: { display: canvas.dataset.series === "outcomes", position: "bottom", labels: { color: ink, boxWidth: 10, boxHeight: 10 } },
        },
        scales: {
          x: { stacked: true, grid: { display: false }, ticks: { color: ink, maxRotation: 0, autoSkipPadding: 16 } },
          y: { stacked: true, border: { display: false }, grid: { color: "#80889622" }, ticks: { color: ink, precision: 0 } },
        },
      },
    });
  }
})();
