import { createRoot } from "react-dom/client";
import { Router } from "wouter";
import { App } from "./app.js";
import { BASE } from "./navigation.js";
import { REFUSAL, SignedOut } from "./screens/sign-in.js";
import "./styles/frame.css";
import "./styles/controls.css";
import "./styles/content.css";
import "./styles/charts.css";
import "./styles/people.css";
import "./styles/trip.css";
import "./styles/whereabouts.css";

const root = document.querySelector("#root");
if (root) createRoot(root).render(<Router base={BASE}>{REFUSAL ? <SignedOut /> : <App />}</Router>);
