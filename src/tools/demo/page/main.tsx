import { createRoot } from "react-dom/client";
import { App } from "./app.js";
import "./styles/page.css";
import "./styles/chat.css";
import "./styles/slack.css";
import "./styles/teams.css";
import "./styles/side-panels.css";

const root = document.getElementById("root");
if (root) createRoot(root).render(<App />);
