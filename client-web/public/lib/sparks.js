import { el } from "./dom.js";
import { loadStyles } from "./loading.js";

loadStyles("lib/sparks.css");

const SPARKS = 36;

/**
 * Throws a burst of sparks from the middle of an element.
 * @param {Element} element
 */
export function throwSparks(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  const sky = el("div", { class: "sparks", "aria-hidden": true });
  document.body.append(sky);
  const flights = Array.from({ length: SPARKS }, (_, index) => {
    const spark = sky.appendChild(el("i"));
    spark.style.left = `${left + width / 2}px`;
    spark.style.top = `${top + height / 2}px`;
    spark.style.background = `var(--potion-${(index % 8) + 1})`;
    const angle = (index / SPARKS) * 2 * Math.PI;
    const reach = Math.min(width, 640) * (0.2 + 0.4 * Math.random());
    const [x, y] = [Math.cos(angle) * reach, Math.sin(angle) * reach - height / 6];
    const frames = [
      { translate: "0 0", scale: 0.2, opacity: 1, easing: "cubic-bezier(0.1, 0.8, 0.3, 1)" },
      { translate: `${x}px ${y}px`, scale: 0.7 + Math.random(), opacity: 1, offset: 0.6 },
      { translate: `${x}px ${y + 40}px`, scale: 0.2, rotate: "200deg", opacity: 0 },
    ];
    return spark.animate(frames, { duration: 1000 + 500 * Math.random(), delay: 180 }).finished;
  });
  Promise.allSettled(flights).then(() => sky.remove());
}
