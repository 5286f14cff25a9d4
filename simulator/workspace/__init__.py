"""The throwaway copy of a project that hooks run in."""
