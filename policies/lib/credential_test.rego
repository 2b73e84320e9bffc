package trellis.credential_test

import data.trellis.credential

test_by_name if credential.is_in("DB_PASSWORD", "hunter2")

test_by_form if credential.is_in("DATABASE", "postgres://shop:hunter2@db/shop")

test_path_to_one if not credential.is_in("DB_PASSWORD", "/secrets/db")
