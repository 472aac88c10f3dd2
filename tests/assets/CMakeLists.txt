if(TARGET urto_assets)
  urto_add_tests(assets . urto::assets)
endif()
