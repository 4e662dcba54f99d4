#!/usr/bin/env bash
# Trains the built-in model. DATA holds questions/ and tags/, which the model's card describes.
set -euo pipefail
data=${1:?usage: recipe/train.sh DATA}
recipe=$(dirname "$0")

# No table of descriptions is given, since their text would then be shipped in the model.
tables=()
for table in counts-2023.csv counts-2024.csv names-2026.csv related-2021.jsonl.gz synonyms-2021.csv synonyms-2026.csv \
  tag-sets-2022-2025.jsonl.gz tag-sets.jsonl.gz; do
  tables+=(--tag-table "$data/tags/$table")
done

uv run --extra train tagwise train "$data"/questions/{train,titles,more}.jsonl.gz "$recipe"/*.jsonl "${tables[@]}" \
  --site https://stackoverflow.com --out default
