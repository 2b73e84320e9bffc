package trellis.apply_test

import data.trellis.apply

test_refused_names_the_tool if {
	judged := apply.refused({"message": "repeats"}) with input as {"apply": {"server_side": "Flux"}}

	judged == {"message": "repeats, which the server-side apply of Flux refuses", "severity": "error"}
}

test_refused_leaves_the_rest if {
	judged := apply.refused({"message": "repeats"}) with input as {}

	judged == {"message": "repeats"}
}
