add_front_end(zermelo_cli answering.cpp commands.cpp play.cpp)
