"use client";

// Here too, so that the navigation stays when a page fails.
export { default } from "../error";
