//! Reading and judging users' move lists.
