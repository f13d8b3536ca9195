add_library(zermelo_games STATIC
    board/board_picture.cpp
    board/board_text.cpp
    board/captions.cpp
    board/game_records.cpp
    board/pasted_board.cpp
    board/typed_board.cpp
    board/typed_rows.cpp
    board/typed_tokens.cpp
    line/line_board.cpp
    line/line_bundles.cpp
    line/line_game.cpp
    line/line_legality.cpp
    line/line_notation.cpp
    line/line_spelling.cpp
    line/pairing.cpp
    line/rule_file.cpp
    line/stone_ranking.cpp
    marks.cpp
    moving/moving_classes.cpp
    moving/moving_game.cpp
    moving/moving_notation.cpp
    moving/moving_rules.cpp
    symmetry/automorphisms.cpp
    symmetry/listed_group.cpp
    topologies/cube.cpp
    topologies/grid.cpp
    topologies/polyomino.cpp
    ultimate/small_boards.cpp
    ultimate/ultimate_game.cpp
    ultimate/ultimate_grid.cpp
    ultimate/ultimate_legality.cpp
    ultimate/ultimate_notation.cpp
    ultimate/ultimate_proof_aids.cpp
    ultimate/ultimate_spelling.cpp
    ultimate/ultimate_symmetry.cpp
    ultimate/ultimate_weights.cpp)
target_include_directories(zermelo_games PUBLIC .)
target_link_libraries(zermelo_games PUBLIC zermelo_core PRIVATE nauty::nauty tomlplusplus::tomlplusplus)
set(weights ${CMAKE_CURRENT_SOURCE_DIR}/ultimate/weights)
set_source_files_properties(ultimate/ultimate_weights.cpp PROPERTIES
    COMPILE_DEFINITIONS ZERMELO_WEIGHTS="${weights}"
    OBJECT_DEPENDS "${weights}/standard.weights;${weights}/codingame.weights;${weights}/playable.weights")
# nauty's macros must reach no other file.
set_source_files_properties(symmetry/automorphisms.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(ZERMELO_SEARCHES_APART)
    set_source_files_properties(line/line_game.cpp line/pairing.cpp line/stone_ranking.cpp
        PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()
