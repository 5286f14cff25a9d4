"""A session: the lifecycle that fires the events. `player.play` is the way in."""
