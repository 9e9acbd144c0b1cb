const filters = document.querySelector("#filters");
if (filters) {
  const cases = [...document.querySelectorAll(".case")].map((node) => ({
    node,
    text: node.querySelector("summary").textContent.toLowerCase(),
  }));
  const apply = () => {
    const { words, gold, right, proved } = filters.elements;
    const wanted = words.value.toLowerCase().split(/\s+/);
    let shown = 0;
    for (const { node, text } of cases) {
      node.hidden = !(
        wanted.every((word) => text.includes(word)) &&
        (!gold.value || node.dataset.gold === gold.value) &&
        (!right.value || node.dataset.right.split(" ").includes(right.value)) &&
        (!proved.checked || node.dataset.proved === "yes")
      );
      shown += !node.hidden;
    }
    filters.elements.count.value = `${shown.toLocaleString("en")} shown`;
  };
  filters.addEventListener("input", apply);
  filters.addEventListener("submit", (event) => event.preventDefault());
  filters.hidden = false;
  apply();
}
