// Digests of files and proofs of a password, with libsodium.
#ifndef PLAY_NET_SECRETS_H
#define PLAY_NET_SECRETS_H

#include "nodeline/lockstep.h"

enum { PLAY_SALT_SIZE = 16 };

// A challenge is the host's salt, then fresh random bytes. The key is slow to make from the
// password and the salt, which makes guessing slow for somebody who has seen a proof.
typedef struct play_password {
    const char *text; // Borrowed.
    uint8_t salt[PLAY_SALT_SIZE], key[32];
    bool has_key;
} play_password;

// Call this before the others.
bool play_start_secrets(ndl_error *err);

ndl_digest play_digest_of(ndl_bytes bytes);

// `password` must outlast the result. A host's key is made now, so that no stranger can stall it.
ndl_lockstep_password play_password_start(play_password *password, const char *text, bool is_host);

#endif
