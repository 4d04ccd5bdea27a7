import type { FlowKindInfo } from '../kind.ts';

export const trustBoundary: FlowKindInfo = {
  title: 'Trust boundary violation',
  cwe: 501,
  severity: 'Low',
  description: 'Unchecked input is stored in the session, where later code takes it as trusted.',
  why: 'Code that reads the session seldom checks or escapes what it finds there, so the input escapes the care that a request would get.',
  remediation: 'Validate the value before storing it in the session.',
  sink: 'the session',
  inputs: ['remote'],
  text: { needs: ['<\'"'] },
  example: {
    file: 'Shop.java',
    bad: `
import jakarta.servlet.http.*;

public class Shop extends HttpServlet {
  protected void doPost(HttpServletRequest request, HttpServletResponse response) {
    String branch = request.getParameter("branch");
    request.getSession().setAttribute("branch", branch);
  }
}`,
    good: `
import jakarta.servlet.http.*;

public class Shop extends HttpServlet {
  protected void doPost(HttpServletRequest request, HttpServletResponse response) {
    int branch = Integer.parseInt(request.getParameter("branch"));
    request.getSession().setAttribute("branch", branch);
  }
}`,
  },
};
