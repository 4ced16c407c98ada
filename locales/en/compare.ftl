### How two drawings differ, and the tests of scripts.

same-drawing = the same drawing
same-shape = the same shape, { $changes }
several-changes = { $earlier }, { $last }
mirrored = mirrored left to right
mirrored-upside-down = mirrored top to bottom
turned-right = turned { $degrees } degrees right
turned-left = turned { $degrees } degrees left
scaled = { $factor } times the size
moved-right = moved { $distance } right
moved-left = moved { $distance } left
moved-up = moved { $distance } up
moved-down = moved { $distance } down
recolored = in another colour, pen or lettering
other-drawing = another shape
nothing-drawn = nothing was drawn
nothing-expected = something was drawn, where nothing should be
on-canvas-not-floor = it is drawn on the canvas, and should be on the floor
on-floor-not-canvas = it is drawn on the floor, and should be on the canvas
several-facts = { $earlier }; { $last }
strokes-missing =
    { $count ->
        [one] one stroke is missing
       *[other] { $count } strokes are missing
    }
strokes-extra =
    { $count ->
        [one] one stroke is extra
       *[other] { $count } strokes are extra
    }
stroke-part-missing = part of one stroke is missing
stroke-part-extra = one stroke is too long
gaps-extra = a line has gaps, and should be solid
gaps-missing = a line is solid, and should have gaps
cells-missing =
    { $count ->
        [one] one cell is missing
       *[other] { $count } cells are missing
    }
cells-extra =
    { $count ->
        [one] one cell is extra
       *[other] { $count } cells are extra
    }
labels-missing =
    { $count ->
        [one] the label `{ $text }` is missing
       *[other] { $count } labels are missing, such as `{ $text }`
    }
labels-extra =
    { $count ->
        [one] the label `{ $text }` is extra
       *[other] { $count } labels are extra, such as `{ $text }`
    }
label-changed = the label `{ $text }` has another place, size or colour
squares-differ =
    { $count ->
        [one] one square of a board differs
       *[other] { $count } squares of a board differ
    }
board-differs = a board is missing or extra, or has another size or place
fills-differ = a filled area has another colour or shape
fill-missing = a filled area is missing
fill-extra = a filled area is extra
other-background = the background is { $actual }, and should be { $expected }
picture-count =
    { $actual ->
        [one] it shows one picture, and should show { $expected }, one after another
       *[other] it shows { $actual } pictures one after another, and should show { $expected }
    }
other-motion = each picture is right by itself, but they do not move or grow as they should
in-picture = in picture { $number } of { $count }: { $account }
unknown-allowance = I can't allow `{ $name }`: choose from shift, turn, mirror, scale and colour
cell-on-canvas = the canvas has no cells
use-pixel = `pixel` gives the colour at a place
not-a-snapshot = it is not a snapshot that turtle wrote, or a program has changed it; record it again
newer-snapshot = it is a snapshot of version { $version }, from a newer turtle
cannot-read = can't read { $name }: { $reason }
snapshot-differs =
    the drawing is not as in { $name }: { $account }
    { $picture } shows what is missing in red, and what is extra in blue
