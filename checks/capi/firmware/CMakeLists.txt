# The four operations on P-256 in one of three C libraries, for the measured image `foreign` to link.
cmake_minimum_required(VERSION 3.20)
project(operations C)

add_library(operations STATIC ${LIBRARY}.c)
set_source_files_properties(${LIBRARY}.c PROPERTIES COMPILE_OPTIONS "-Os;-Wall;-Wextra;-Werror")
if(LIBRARY STREQUAL "secant")
    add_subdirectory(../../../crates/capi secant)
    target_link_libraries(operations PRIVATE secant::secant)
elseif(LIBRARY STREQUAL "micro-ecc")
    # Its fastest settings, with its UMAAL assembly, which needs the frame pointer's register.
    target_sources(operations PRIVATE "${MICRO_ECC}/uECC.c")
    target_include_directories(operations SYSTEM PRIVATE "${MICRO_ECC}")
    target_compile_options(operations PRIVATE -O2 -fomit-frame-pointer)
    target_compile_definitions(operations PRIVATE uECC_OPTIMIZATION_LEVEL=3 uECC_SQUARE_FUNC=1 uECC_SUPPORTS_secp160r1=0
        uECC_SUPPORTS_secp192r1=0 uECC_SUPPORTS_secp224r1=0 uECC_SUPPORTS_secp256k1=0)
else()
    foreach(name bignum bignum_core constant_time ecdh ecdsa ecp ecp_curves hmac_drbg md platform_util sha256 asn1parse asn1write)
        target_sources(operations PRIVATE "${MBEDTLS}/library/${name}.c")
    endforeach()
    target_include_directories(operations SYSTEM PRIVATE "${MBEDTLS}/include" .)
    target_compile_options(operations PRIVATE -O2)
    target_compile_definitions(operations PRIVATE "MBEDTLS_CONFIG_FILE=\"only_p256.h\"")
endif()
