// The tables of a catalogue. docs/catalog.md explains every column.
//
// The ids of sources, files, texts and maps are hashes, so they are the same in every catalogue and
// merging is plain copying. A change here, or to how shapes and prints are made, needs a new
// NDL_CATALOG_VERSION and a way up from the old one.
#include "catalog/database.h"

static const char places_sql[] =
    "CREATE TABLE sources (\n"
    "  id INTEGER PRIMARY KEY, path TEXT NOT NULL, stamp TEXT, searched INTEGER NOT NULL,\n"
    "  iwads TEXT NOT NULL);\n"

    "CREATE TABLE files (\n"
    "  id INTEGER PRIMARY KEY, sha1 TEXT NOT NULL, md5 TEXT NOT NULL, size INTEGER NOT NULL,\n"
    "  kind TEXT NOT NULL, status TEXT NOT NULL, reason TEXT, searched INTEGER NOT NULL,\n"
    "  iwad TEXT, company TEXT, unchecked TEXT);\n"
    "CREATE INDEX files_by_sha1 ON files (sha1);\n"
    "CREATE INDEX files_by_md5 ON files (md5);\n"

    "CREATE TABLE texts (\n"
    "  id INTEGER PRIMARY KEY, title TEXT, author TEXT, description TEXT, released TEXT,\n"
    "  date TEXT, body TEXT NOT NULL);\n"

    "CREATE TABLE places (\n"
    "  id INTEGER PRIMARY KEY, source INTEGER NOT NULL REFERENCES sources ON DELETE CASCADE,\n"
    "  path TEXT NOT NULL, name TEXT NOT NULL, route TEXT NOT NULL, modified TEXT, date TEXT,\n"
    "  file INTEGER REFERENCES files, archive INTEGER, text INTEGER REFERENCES texts,\n"
    "  status TEXT NOT NULL, reason TEXT);\n"
    "CREATE INDEX places_by_source ON places (source);\n"
    "CREATE INDEX places_by_file ON places (file, date IS NULL, date, path);\n"
    "CREATE INDEX places_by_archive ON places (archive) WHERE archive IS NOT NULL;\n"
    "CREATE INDEX places_by_text ON places (text) WHERE text IS NOT NULL;\n"

    "CREATE VIEW overview AS\n"
    "  SELECT f.*, p.id AS place, p.path, p.name, p.date, t.id AS text, t.title, t.author,\n"
    "    t.description\n"
    "  FROM files f\n"
    "  JOIN places p ON p.id = (SELECT id FROM places WHERE file = f.id\n"
    "    ORDER BY date IS NULL, date, path LIMIT 1)\n"
    "  LEFT JOIN texts t ON t.id = (SELECT text FROM places\n"
    "    WHERE file = f.id AND text IS NOT NULL ORDER BY date IS NULL, date, path LIMIT 1);\n";

static const char contents_sql[] =
    "CREATE TABLE lumps (\n"
    "  file INTEGER NOT NULL REFERENCES files ON DELETE CASCADE, number INTEGER NOT NULL,\n"
    "  name TEXT NOT NULL, kind TEXT NOT NULL, size INTEGER NOT NULL, hash INTEGER NOT NULL,\n"
    "  PRIMARY KEY (file, number)) WITHOUT ROWID;\n"
    "CREATE INDEX lumps_by_hash ON lumps (hash, kind, size) WHERE size > 0;\n"

    "CREATE TABLE maps (\n"
    "  id INTEGER PRIMARY KEY, file INTEGER NOT NULL REFERENCES files ON DELETE CASCADE,\n"
    "  number INTEGER NOT NULL, name TEXT NOT NULL, format TEXT NOT NULL, game TEXT,\n"
    "  target TEXT, vertices INTEGER, linedefs INTEGER, sidedefs INTEGER, sectors INTEGER,\n"
    "  things INTEGER, secrets INTEGER,\n"
    "  monsters_easy INTEGER, monsters_medium INTEGER, monsters_hard INTEGER,\n"
    "  items_easy INTEGER, items_medium INTEGER, items_hard INTEGER,\n"
    "  errors INTEGER NOT NULL, warnings INTEGER NOT NULL, notes INTEGER NOT NULL,\n"
    "  unchecked TEXT);\n"
    "CREATE UNIQUE INDEX maps_by_file ON maps (file, number);\n"

    "CREATE TABLE things (\n"
    "  map INTEGER NOT NULL REFERENCES maps ON DELETE CASCADE, type INTEGER NOT NULL,\n"
    "  name TEXT, kind TEXT NOT NULL, easy INTEGER NOT NULL, medium INTEGER NOT NULL,\n"
    "  hard INTEGER NOT NULL, PRIMARY KEY (map, type)) WITHOUT ROWID;\n"

    "CREATE TABLE findings (\n"
    "  file INTEGER NOT NULL REFERENCES files ON DELETE CASCADE, number INTEGER NOT NULL,\n"
    "  map INTEGER, rule TEXT NOT NULL, severity TEXT NOT NULL, total INTEGER NOT NULL,\n"
    "  kind TEXT NOT NULL, object INTEGER, linedef INTEGER, x REAL, y REAL,\n"
    "  message TEXT NOT NULL, PRIMARY KEY (file, number)) WITHOUT ROWID;\n"

    "CREATE TABLE ratings (\n"
    "  map INTEGER NOT NULL REFERENCES maps ON DELETE CASCADE, counter TEXT NOT NULL,\n"
    "  peak INTEGER NOT NULL, maximum INTEGER NOT NULL, rating TEXT NOT NULL,\n"
    "  estimated INTEGER NOT NULL, x REAL NOT NULL, y REAL NOT NULL,\n"
    "  PRIMARY KEY (map, counter)) WITHOUT ROWID;\n"

    "CREATE TABLE shapes (\n"
    "  map INTEGER PRIMARY KEY REFERENCES maps ON DELETE CASCADE, shape BLOB NOT NULL);\n"

    "CREATE TABLE prints (\n"
    "  print INTEGER NOT NULL, map INTEGER NOT NULL, PRIMARY KEY (print, map)) WITHOUT ROWID;\n";

static const char words_sql[] =
    "CREATE VIEW place_words AS\n"
    "  SELECT p.id, p.path, t.title, t.author, t.description, t.body\n"
    "  FROM places p LEFT JOIN texts t ON t.id = p.text;\n"

    "CREATE VIRTUAL TABLE words USING fts5 (path, title, author, description, body,\n"
    "  content = place_words, content_rowid = id, tokenize = 'unicode61 remove_diacritics 2');\n"

    "CREATE TRIGGER place_added AFTER INSERT ON places BEGIN\n"
    "  INSERT INTO words (rowid, path, title, author, description, body)\n"
    "  SELECT * FROM place_words WHERE id = new.id;\n"
    "END;\n"

    "CREATE TRIGGER place_removed BEFORE DELETE ON places BEGIN\n"
    "  INSERT INTO words (words, rowid, path, title, author, description, body)\n"
    "  SELECT 'delete', * FROM place_words WHERE id = old.id;\n"
    "END;\n";

void ndl_catalog_create_schema(ndl_catalog *catalog)
{
    ndl_sql_script(catalog, places_sql);
    ndl_sql_script(catalog, contents_sql);
    ndl_sql_script(catalog, words_sql);
}

void ndl_catalog_prune(ndl_catalog *catalog)
{
    ndl_sql_script(catalog, "DELETE FROM main.texts WHERE NOT EXISTS"
                            " (SELECT 1 FROM main.places WHERE text = texts.id);"
                            "DELETE FROM main.files WHERE NOT EXISTS"
                            " (SELECT 1 FROM main.places WHERE file = files.id)");
    if (sqlite3_changes(catalog->db))
        ndl_sql_script(catalog,
                       "DELETE FROM main.prints WHERE map NOT IN (SELECT id FROM main.maps)");
}
