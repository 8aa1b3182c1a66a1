import { use } from "./use.js";

document.querySelector("output").textContent = JSON.stringify(await use().catch(String));
