# Stop: is meant to remind Claude of the docs, once. Broken on purpose.
echo 'Have you updated the docs?' >&2
exit 2
