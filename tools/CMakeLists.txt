add_executable(draw_pictures draw_pictures.cpp)
urto_configure(draw_pictures)
set_target_properties(draw_pictures PROPERTIES UNITY_BUILD OFF)
target_link_libraries(draw_pictures PRIVATE urto::assets)
