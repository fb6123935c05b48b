package org.pithmirror.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.pithmirror.io.TransferException;

/** Only classifies addresses: nothing here opens a connection. */
class AddressPolicyTest {
  @ParameterizedTest
  @CsvSource({
    "127.9.9.9,true",
    "0.0.0.0,true",
    "10.1.2.3,true",
    "172.31.0.1,true",
    "172.32.0.1,false",
    "192.168.0.1,true",
    "169.254.0.1,true",
    "100.64.0.1,true",
    "203.0.113.1,false",
    "::1,true",
    "::,true",
    "fd00::1,true",
    "fe80::1,true",
    "::ffff:10.0.0.1,true",
    "64:ff9b::a00:1,true",
    "2002:a00:1::,true",
    "2001:db8::1,false"
  })
  void privateAddressesAreKnown(String literal, boolean expected) throws UnknownHostException {
    assertThat(AddressPolicy.isPrivate(InetAddress.getByName(literal).getAddress()))
        .isEqualTo(expected);
  }

  @Test
  void aStepNeverGoesDownFromHttps() throws TransferException {
    URI secure = URI.create("https://a.invalid/");
    URI plain = URI.create("http://a.invalid/");
    assertThat(AddressPolicy.step(plain, secure)).isEqualTo(secure);
    assertThatThrownBy(() -> AddressPolicy.step(secure, plain))
        .hasMessageContaining("down to http");
  }
}
