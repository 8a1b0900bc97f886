// Dark or light: as the system has it, until the user chooses.

const root = document.documentElement;
const system = () => (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");

export function restoreTheme() {
  root.style.colorScheme = localStorage.getItem("theme") ?? "";
}

/** Choosing the system's own theme goes back to following the system. */
export function toggleTheme() {
  const chosen = (localStorage.getItem("theme") ?? system()) === "dark" ? "light" : "dark";
  if (chosen === system()) localStorage.removeItem("theme");
  else localStorage.setItem("theme", chosen);
  restoreTheme();
}
