import "../examples/readme.ts";
