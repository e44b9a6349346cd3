import { openLobby } from "./lobby.js";
import { openTable } from "./session.js";

const open = location.pathname === "/table" ? openTable : openLobby;
open(document.getElementById("page"), location.hash.slice(1));
// Pasting another link to this server changes only what follows the `#`.
addEventListener("hashchange", () => location.reload());
