# Plain text, for the notation of boards and for the readers. Users get it with those, and do not name it.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
fewest_part(text ${sources})

# Without iconv, text must be UTF-8 or Latin-1.
find_package(Iconv QUIET)
target_compile_definitions(fewest_text PUBLIC $<BUILD_INTERFACE:FEWEST_HAS_ICONV=$<BOOL:${Iconv_FOUND}>>)
if(Iconv_FOUND AND NOT Iconv_IS_BUILT_IN)
  fewest_uses_package(text Iconv)
  target_link_libraries(fewest_text PRIVATE Iconv::Iconv)
endif()
